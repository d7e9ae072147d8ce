package java.lang;

import jdk.internal.darn.Vm;

final class ThreadGroupPatch {
    private ThreadGroup parent;

    /** The root of all groups. This calls the class's own private constructor. */
    static ThreadGroup system() {
        return (ThreadGroup) (Object) new ThreadGroupPatch();
    }

    public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler next = parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (next != null) {
            next.uncaughtException(thread, thrown);
            return;
        }
        Vm.noteUncaught(thread, thrown);
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        thrown.printStackTrace(System.err);
    }
}
