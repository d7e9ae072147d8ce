import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Reader;

class CheckedExceptions {
    static int value = read(); // error: `IOException`

    static int read() throws IOException {
        return 0;
    }

    void undeclared() {
        Thread.sleep(1); // error: `InterruptedException` [fix]
        Thread.sleep(2);
    }

    void partly() throws InterruptedException {
        try {
            read(); // error: `IOException` [fix]
        } catch (FileNotFoundException e) {
        }
    }

    void closes(Reader reader) {
        try (reader) {} // error: `IOException` [fix]
    }

    void inLambda() throws IOException {
        Runnable task = () -> read(); // error: cannot pass it on
    }

    void catches() {
        try {
            System.out.println();
        } catch (IOException e) { // error: Nothing in the `try` block
        }
        try {
            read();
        } catch (Exception e) {
        } catch (IOException e) { // error: already caught
        }
    }

    void rethrows() {
        try {
            System.out.println();
        } catch (Exception e) {
            throw e;
        }
        try {
            System.out.println();
        } catch (Exception e) {
            e = new Exception();
            throw e; // error: `Exception` [fix]
        }
    }
}
