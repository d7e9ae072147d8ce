package sun.font;

final class Font2DPatch {
    /** A {@link Typeface} keeps its own strikes. */
    private FontStrike getStrike(FontStrikeDesc description, boolean copy) {
        return ((Font2D) (Object) this).createStrike(description);
    }
}
