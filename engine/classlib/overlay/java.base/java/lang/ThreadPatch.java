package java.lang;

final class ThreadPatch {
    /** Zero unless the thread is alive. */
    long eetop;

    Thread$FieldHolderPatch holder;

    static ThreadPatch of(Object thread) {
        return (ThreadPatch) thread;
    }

    native void exit();

    private native Object getStackTrace0();

    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) traces[i] = (StackTraceElement[]) of(threads[i]).getStackTrace0();
        return traces;
    }
}
