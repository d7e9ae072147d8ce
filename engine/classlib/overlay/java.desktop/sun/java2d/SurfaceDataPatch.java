package sun.java2d;

final class SurfaceDataPatch {
    static {
        // The JDK's own pipes end in native loops. A sun.awt.darn.Surface has others.
    }
}
