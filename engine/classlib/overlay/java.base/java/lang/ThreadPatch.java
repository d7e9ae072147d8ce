package java.lang;

final class ThreadPatch {
    /** Zero unless the thread is alive. */
    long eetop;

    Thread$FieldHolderPatch holder;

    private Object[] scopedValues;

    static ThreadPatch of(Object thread) {
        return (ThreadPatch) thread;
    }

    native void exit();

    static Object[] scopedValueCache() {
        return of(Thread.currentThread()).scopedValues;
    }

    static void setScopedValueCache(Object[] cache) {
        of(Thread.currentThread()).scopedValues = cache;
    }

    private native Object getStackTrace0();

    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            traces[i] = (StackTraceElement[]) of(threads[i]).getStackTrace0();
        }
        return traces;
    }
}
