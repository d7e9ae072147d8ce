package java.math;

final class BigIntegerPatch {
    /** Up to this many words, long multiplication in the VM beats any splitting in interpreted Java. */
    private static final int MOST_WORDS = 640;

    private int[] mag;

    private native BigInteger squareKaratsuba();

    private static native int[] multiplyToLen(int[] x, int xWords, int[] y, int yWords, int[] product);

    private static native int[] trustedStripLeadingZeroInts(int[] words);

    /** Initialising {@code BigDecimal} squares numbers of thousands of words. */
    private BigInteger squareToomCook3(boolean isParallel, int depth) {
        if (mag.length > MOST_WORDS) return squareKaratsuba();
        int[] square = multiplyToLen(mag, mag.length, mag, mag.length, null);
        return new BigInteger(trustedStripLeadingZeroInts(square), 1);
    }
}
