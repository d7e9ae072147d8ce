package jdk.internal.io;

final class JdkConsoleImplPatch {
    /** It is the host that shows what is typed, so a password is shown too. */
    private static boolean echo(boolean on) {
        return false;
    }

    private void installShutdownHook() {}
}
