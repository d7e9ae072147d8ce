package sun.font;

import java.awt.Font;

final class FontUtilitiesPatch {
    /** Every {@link Typeface} falls back on another already. */
    public static boolean fontSupportsDefaultEncoding(Font font) {
        return true;
    }
}
