import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Random;

/** The keyboard of a Java program. src/terminal/mod.rs describes the keys and the markers. */
final class CardlabTerminal extends InputStream {
    private final InputStream keys;
    private final boolean hasEnd;
    private boolean isInLine;

    private CardlabTerminal(InputStream keys, boolean hasEnd) {
        this.keys = keys;
        this.hasEnd = hasEnd;
    }

    /** Starts the class whose name cardlab has written in place of START. */
    public static void main(String[] args) throws IOException {
        InputStream keys = new BufferedInputStream(new FileInputStream("cardlab-keys"));
        StringBuilder header = new StringBuilder();
        for (int next = keys.read(); next > '\n'; next = keys.read()) {
            header.append((char) next);
        }
        String[] settings = header.toString().split(" ");
        // A class in a package cannot name this class, so it finds the generator here.
        System.getProperties().put("cardlab.random", new Random(Long.parseLong(settings[0])));
        System.setIn(new CardlabTerminal(keys, settings[3].equals("1")));
        PrintStream errors = System.err;
        System.setErr(System.out);
        try {
            String[] launch = new String[args.length + 1];
            launch[0] = "START";
            System.arraycopy(args, 0, launch, 1, args.length);
            CardlabLauncher.main(launch);
        } catch (Throwable thrown) {
            errors.println("Exception in thread \"main\" " + thrown);
            System.exit(1);
        }
    }

    @Override
    public int read() throws IOException {
        int next = keys.read();
        if (!isInLine && (next >= 0 || !hasEnd)) {
            System.out.print("\036<line>");
            System.out.flush();
            if (next < 0) {
                Runtime.getRuntime().halt(0);
            }
        }
        isInLine = next != '\n';
        return next;
    }

    /** Never gives more than one line at a time, like a terminal. */
    @Override
    public int read(byte[] buffer, int offset, int most) throws IOException {
        int count = 0;
        while (count < most && (count == 0 || isInLine)) {
            int next = read();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            buffer[offset + count++] = (byte) next;
        }
        return count;
    }
}
