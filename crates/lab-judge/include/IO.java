import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/** Stands in for java.lang.IO, which came with Java 25. */
final class IO {
    private static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    private IO() {}

    static void print(Object value) {
        System.out.print(value);
    }

    static void println(Object value) {
        System.out.println(value);
    }

    static void println() {
        System.out.println();
    }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    static String readln() {
        try {
            return INPUT.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }
}
