package darn.junit;

import java.awt.EventQueue;

/** Apart from the harness, so that only a test that has started the event thread loads AWT. */
final class EventThread {
    private EventThread() {}

    /** Returns once the events that are in the queue now have been handled. */
    static void drain() throws Exception {
        EventQueue.invokeAndWait(() -> {});
    }
}
