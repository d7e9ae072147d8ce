package java.lang;

final class StackTraceElementPatch {
    /** Leaves the class loader's name and the module's version out of the text. */
    private static final byte BUILT_IN = 3;

    private byte format;

    private void computeFormat() {
        format = BUILT_IN;
    }
}
