package sun.font;

import sun.awt.darn.Outline;

/** A TrueType or OpenType file, which the engine reads. Lengths are in ems, and y points down. */
final class FontFile {
    /** The file is either in the library, where it takes no room in the heap, or the program's own. */
    private final String resource;

    private final byte[] contents;

    FontFile(String resource, byte[] contents) {
        this.resource = resource;
        this.contents = contents;
    }

    /** Null if the file has none. Like the other natives, throws {@code IllegalArgumentException} if it is no font. */
    native String family();

    /** The ascent, the descent, the leading, the widest advance, and the number of glyphs. */
    native double[] metrics();

    /** Zero if the font has none for this character. */
    native int glyph(int codePoint);

    native double advance(int glyph);

    private native double[] segments(int glyph);

    Outline outline(int glyph) {
        return new Outline(segments(glyph));
    }
}
