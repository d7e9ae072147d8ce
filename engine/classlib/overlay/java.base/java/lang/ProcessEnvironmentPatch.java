package java.lang;

final class ProcessEnvironmentPatch {
    /** There are no environment variables. */
    private static byte[][] environ() {
        return new byte[0][];
    }
}
