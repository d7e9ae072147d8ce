package sun.font;

import java.awt.geom.Point2D;

/** Sets one glyph for each character, in place of HarfBuzz: there are no ligatures, no kerning and no joined scripts. */
final class SunLayoutEnginePatch {
    private static final int RIGHT_TO_LEFT = 0x80000000;

    private GlyphLayout.LayoutEngineKey key;

    static {
        // There is no library to load.
    }

    public void layout(
            FontStrikeDesc description,
            float[] matrix,
            float size,
            int mask,
            int baseIndex,
            TextRecord text,
            int flags,
            Point2D.Float pen,
            GlyphLayout.GVData data) {
        FontStrike strike = key.font().getStrike(description);
        int count = text.limit - text.start;
        int[] glyphs = new int[count];
        key.font().getMapper().charsToGlyphs(count, java.util.Arrays.copyOfRange(text.text, text.start, text.limit), glyphs);
        if (data._glyphs.length < data._count + count) data.grow(count);
        for (int i = 0; i < count; i++) {
            int index = (flags & RIGHT_TO_LEFT) == 0 ? i : count - 1 - i;
            data._glyphs[data._count] = glyphs[index];
            data._indices[data._count] = baseIndex + index;
            data._positions[2 * data._count] = pen.x;
            data._positions[2 * data._count++ + 1] = pen.y;
            Point2D.Float advance = strike.getGlyphMetrics(glyphs[index]);
            pen.setLocation(pen.x + advance.x, pen.y + advance.y);
        }
        data._positions[2 * data._count] = pen.x;
        data._positions[2 * data._count + 1] = pen.y;
    }
}
