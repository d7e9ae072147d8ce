package jdk.internal.ref;

import java.lang.ref.Cleaner;
import java.lang.ref.ReferenceQueue;

final class CleanerImplPatch {
    ReferenceQueue<Object> queue;

    /** Waits without a timeout, which would keep a deadlock among the other threads from being seen. */
    public void run() {
        while (true) {
            try {
                ((Cleaner.Cleanable) queue.remove()).clean();
            } catch (Throwable e) {
                // By Cleaner's contract, what an action throws is ignored.
            }
        }
    }
}
