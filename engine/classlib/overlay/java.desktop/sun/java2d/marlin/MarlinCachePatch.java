package sun.java2d.marlin;

/** Marlin only outlines strokes here, and the VM fills them. So its large table of coverage is never read. */
final class MarlinCachePatch {
    private static byte[] buildAlphaMap(int most) {
        return new byte[1];
    }
}
