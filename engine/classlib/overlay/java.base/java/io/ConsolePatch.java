package java.io;

final class ConsolePatch {
    /** No standard stream is a terminal. */
    private static int ttyStatus() {
        return 0;
    }

    private static Console instantiateConsole() {
        return null;
    }
}
