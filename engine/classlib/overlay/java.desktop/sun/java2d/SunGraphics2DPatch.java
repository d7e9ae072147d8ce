package sun.java2d;

public final class SunGraphics2DPatch {
    /** The step at which the component that is being painted was made. */
    public int author;
}
