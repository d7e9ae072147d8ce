package java.lang;

final class ThreadGroupPatch {
    /** The root of all groups. This calls the class's own private constructor. */
    static ThreadGroup system() {
        return (ThreadGroup) (Object) new ThreadGroupPatch();
    }
}
