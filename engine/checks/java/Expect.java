package darn.checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What exported checks assert. */
public final class Expect {
    private final String console;
    private boolean isStart;
    private boolean isPasted;

    private Expect(String console) {
        this.console = console;
    }

    public interface Outcome {
        Object get() throws Throwable;
    }

    public static void result(Object expected, Outcome outcome) throws Throwable {
        Object actual;
        try {
            actual = outcome.get();
        } catch (Throwable thrown) {
            actual = new Values.Thrown(thrown);
        }
        if (!Values.matches(expected, actual)) {
            Throwable cause = actual instanceof Values.Thrown thrown ? thrown.cause() : null;
            fail("expected: <" + Values.show(expected) + "> but was: <" + Values.show(actual) + ">", cause);
        }
    }

    /** Calls a method whatever its access, on a new instance unless it is static. */
    public static Object call(String className, String name, Object[] arguments) throws Throwable {
        Class<?> type = Class.forName(className);
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                method.setAccessible(true);
                try {
                    return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : Values.create(type), arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                } catch (IllegalArgumentException e) {
                    // The arguments are for another overload.
                }
            }
        }
        throw new NoSuchMethodException(className + "." + name);
    }

    /** What the console should show, with or without what is typed. */
    public static Expect console(String console) {
        return new Expect(console);
    }

    /** Only the first lines count. */
    public Expect start() {
        isStart = true;
        return this;
    }

    /** Blank lines and the widths of spaces do not count. */
    public Expect pasted() {
        isPasted = true;
        return this;
    }

    public void of(String main, String input, String... arguments) throws Throwable {
        Terminal terminal = new Terminal(input);
        InputStream in = System.in;
        PrintStream out = System.out;
        System.setIn(terminal);
        System.setOut(new PrintStream(terminal.screen, true, StandardCharsets.UTF_8));
        try {
            try {
                call(main, "main", new Object[] {arguments});
            } catch (NoSuchMethodException e) {
                call(main, "main", new Object[0]);
            }
        } catch (RuntimeException e) {
            // A sample may end while the program still waits.
            if (!terminal.hasEnded) {
                throw e;
            }
        } finally {
            System.setIn(in);
            System.setOut(out);
        }
        if (!lines(terminal.printed()).equals(lines(console))) {
            assertEquals(String.join("\n", lines(console)), String.join("\n", lines(terminal.echoed())));
        }
    }

    private List<String> lines(String text) {
        List<String> lines = text.stripTrailing()
                .lines()
                .map(line -> isPasted ? line.strip().replaceAll("\\s+", " ") : line.stripTrailing())
                .filter(line -> !isPasted || !line.isEmpty())
                .toList();
        return isStart && text != console ? lines.stream().limit(lines(console).size()).toList() : lines;
    }

    /** Hands over a line at a time, and notes where each would have been echoed. */
    private static final class Terminal extends InputStream {
        final ByteArrayOutputStream screen = new ByteArrayOutputStream();
        private final ByteArrayOutputStream echoed = new ByteArrayOutputStream();
        private final byte[] input;
        private int read;
        private int copied;
        boolean hasEnded;

        Terminal(String input) {
            this.input = input.getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public int read() {
            hasEnded = read == input.length;
            if (hasEnded) {
                return -1;
            }
            catchUp();
            echoed.write(input[read]);
            return input[read++] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            int count = 0;
            for (int next = 0; count < length && next != '\n' && (next = read()) >= 0; count++) {
                buffer[offset + count] = (byte) next;
            }
            return count == 0 && length > 0 ? -1 : count;
        }

        private void catchUp() {
            if (copied < screen.size()) {
                echoed.write(screen.toByteArray(), copied, screen.size() - copied);
                copied = screen.size();
            }
        }

        String printed() {
            return screen.toString(StandardCharsets.UTF_8);
        }

        String echoed() {
            catchUp();
            return echoed.toString(StandardCharsets.UTF_8);
        }
    }
}
