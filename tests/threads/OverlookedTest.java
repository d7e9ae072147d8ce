import java.awt.EventQueue;
import java.util.concurrent.*;
import org.junit.jupiter.api.Test;

/** JUnit passes all of these. */
class OverlookedTest {
    @Test
    void uncaught() throws Exception {
        Thread thread = new Thread(() -> Integer.parseInt("x"));
        thread.start();
        thread.join();
    }

    @Test
    void leftRunning() {
        new Thread(new Semaphore(0)::acquireUninterruptibly).start();
    }

    @Test
    void lucky() throws Exception {
        new Thread(() -> {}).start();
        Thread.sleep(50);
    }

    @Test
    void eventsPending() {
        EventQueue.invokeLater(() -> System.out.println("late"));
    }

    @Test
    void eventsDone() throws Exception {
        EventQueue.invokeAndWait(() -> System.out.println("in time"));
    }

    @Test
    void poolAndDaemon() throws Exception {
        Thread.ofPlatform().daemon().start(new Semaphore(0)::acquireUninterruptibly);
        Executors.newSingleThreadExecutor().submit(() -> 1).get();
    }
}
