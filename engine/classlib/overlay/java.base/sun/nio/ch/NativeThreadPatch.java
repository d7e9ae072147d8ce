package sun.nio.ch;

/** No file operation blocks, so no thread needs a signal to end one. */
final class NativeThreadPatch {
    private static void init() {}

    private static boolean supportPendingSignals0() {
        return true;
    }

    private static long current0() {
        return Thread.currentThread().threadId();
    }

    private static void signal0(long thread) {}
}
