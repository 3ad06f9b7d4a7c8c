import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Starts a class as Java 25 does, where main need not be public or static, or have a parameter. */
final class CardlabLauncher {
    private CardlabLauncher() {}

    /** The first argument is the name of the class, and the others are for its main. */
    public static void main(String[] args) throws Throwable {
        Class<?> start = Class.forName(args[0]);
        Method main;
        Object[] arguments = {Arrays.copyOfRange(args, 1, args.length)};
        try {
            main = start.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException noParameter) {
            main = start.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = start.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
