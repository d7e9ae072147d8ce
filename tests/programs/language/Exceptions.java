import java.io.IOException;

public class Exceptions {
    record Resource(String name, boolean fails) implements AutoCloseable {
        public void close() throws IOException {
            System.out.print("close " + name + ", ");
            if (fails) throw new IOException(name);
        }
    }

    static long keepsValue() {
        long value = 1;
        try {
            return value;
        } finally {
            value = 2;
        }
    }

    @SuppressWarnings("finally")
    static int overrides() {
        try {
            throw new IOException();
        } finally {
            return 2;
        }
    }

    static String finallyIsOutsideCatch() {
        try {
            try {
                return "returned";
            } catch (IllegalStateException e) {
                return "caught too early";
            } finally {
                fail();
            }
        } catch (IllegalStateException | ArithmeticException e) {
            return e.getMessage();
        }
    }

    static void fail() {
        throw new IllegalStateException("from finally");
    }

    static void rethrows() throws IOException {
        try {
            throw new IOException("precise");
        } catch (Exception e) {
            throw e;
        }
    }

    static int locked(Object lock) {
        for (int i = 0; ; i++) {
            synchronized (lock) {
                if (i == 0) continue;
                if (Thread.holdsLock(lock)) return i;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(keepsValue() + " " + overrides() + " " + finallyIsOutsideCatch());
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 2) break;
                } finally {
                    System.out.print("inner" + i + " ");
                }
            } finally {
                System.out.print("outer" + i + " ");
            }
        }
        System.out.println();

        Resource existing = new Resource("a", true);
        try (existing; Resource none = null; var _ = new Resource("b", true)) {
            throw new IllegalArgumentException("body");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage() + " " + java.util.Arrays.toString(e.getSuppressed()));
        }
        try (AutoCloseable quiet = new Resource("c", false); Resource loud = new Resource("d", true)) {
            System.out.print("body, ");
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
        try {
            rethrows();
        } catch (IOException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(top.getMethodName() + " " + top.getFileName() + ":" + top.getLineNumber());
        }

        Object lock = new Object();
        try {
            synchronized (lock) {
                fail();
            }
        } catch (IllegalStateException _) {
            System.out.println(locked(lock) + " " + Thread.holdsLock(lock));
        }
        try {
        } finally {
            System.out.println("empty");
        }
    }
}
