package java.lang;

final class ProcessImplPatch {
    /** Reading the environment initialises this class too. Starting a process is refused later. */
    private static void init() {}
}
