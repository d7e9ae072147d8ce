package sun.font;

import java.util.HashMap;
import sun.awt.darn.Outline;

/** One style of a family. What its file lacks comes from a second one, which has most symbols. */
final class Typeface extends Font2D {
    /** Marks the code of a glyph of the second file. */
    private static final int BORROWED = 1 << 16;

    private static final FontFile SYMBOLS = Typefaces.file("sans", 0);

    final FontFile file;
    private final HashMap<FontStrikeDesc, Strike> strikes = new HashMap<>();
    private final HashMap<Integer, Outline> outlines = new HashMap<>();

    Typeface(FontFile file, String family, String name, int style) {
        this.file = file;
        this.familyName = family;
        this.fullName = name;
        this.style = style;
        this.handle = new Font2DHandle(this);
        this.mapper = new Mapper();
    }

    double advance(int glyph) {
        if (glyph == CharToGlyphMapper.INVISIBLE_GLYPH_ID) return 0;
        return (glyph < BORROWED ? file : SYMBOLS).advance(glyph % BORROWED);
    }

    synchronized Outline outline(int glyph) {
        Outline outline = outlines.get(glyph);
        if (outline == null) outlines.put(glyph, outline = (glyph < BORROWED ? file : SYMBOLS).outline(glyph % BORROWED));
        return outline;
    }

    @Override
    CharToGlyphMapper getMapper() {
        return mapper;
    }

    @Override
    protected int getValidatedGlyphCode(int glyph) {
        return glyph >= 0 && glyph < 2 * BORROWED ? glyph : 0;
    }

    /** Text that turns or grows in an animation asks for ever more strikes, so old ones are forgotten. */
    @Override
    synchronized FontStrike createStrike(FontStrikeDesc wanted) {
        Strike strike = strikes.get(wanted);
        if (strike == null) {
            if (strikes.size() > 32) strikes.clear();
            strike = new Strike(this, new FontStrikeDesc(wanted));
            strikes.put(strike.desc, strike);
        }
        return strike;
    }

    private final class Mapper extends CharToGlyphMapper {
        Mapper() {
            missingGlyph = 0;
        }

        @Override
        public int getNumGlyphs() {
            return (int) file.metrics()[4];
        }

        @Override
        public int charToGlyph(char character) {
            return charToGlyph((int) character);
        }

        @Override
        public int charToGlyph(int codePoint) {
            boolean isInvisible =
                    FontUtilities.isIgnorableWhitespace(codePoint) || FontUtilities.isDefaultIgnorable(codePoint);
            return isInvisible ? INVISIBLE_GLYPH_ID : charToGlyphRaw(codePoint);
        }

        @Override
        public int charToGlyphRaw(int codePoint) {
            int own = file.glyph(codePoint);
            if (own != 0) return own;
            int borrowed = SYMBOLS.glyph(codePoint);
            return borrowed == 0 ? 0 : BORROWED + borrowed;
        }

        @Override
        public void charsToGlyphs(int count, int[] codePoints, int[] glyphs) {
            for (int i = 0; i < count; i++) glyphs[i] = charToGlyph(codePoints[i]);
        }

        @Override
        public void charsToGlyphs(int count, char[] text, int[] glyphs) {
            for (int i = 0; i < count; i++) {
                int codePoint = Character.codePointAt(text, i, count);
                glyphs[i] = charToGlyph(codePoint);
                if (Character.charCount(codePoint) == 2) glyphs[++i] = INVISIBLE_GLYPH_ID;
            }
        }

        @Override
        public boolean charsToGlyphsNS(int count, char[] text, int[] glyphs) {
            charsToGlyphs(count, text, glyphs);
            return false;
        }
    }
}
