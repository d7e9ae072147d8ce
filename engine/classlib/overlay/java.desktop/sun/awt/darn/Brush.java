package sun.awt.darn;

import java.awt.AlphaComposite;
import java.awt.Color;
import jdk.internal.darn.Vm;
import sun.java2d.SunGraphics2D;
import sun.java2d.SunGraphics2DPatch;
import sun.java2d.loops.XORComposite;
import sun.java2d.pipe.Region;

/** Where and how one figure is painted. The engine reads these fields. */
final class Brush {
    private final Pixels target;
    private final Region clip;
    /** The stamp for pixels that are drawn with none of the program's code on the stack; zero for the present. */
    private final int author;
    /** A rule of {@code AlphaComposite} and its extra alpha; or zero, and the other colour of XOR mode. */
    private int rule, alpha, xor;

    private int colour;
    private Shader shader;

    /** A brush with the graphics' own paint. */
    Brush(SunGraphics2D g) {
        this(g, g.paint instanceof Color ? null : Shader.of(g));
    }

    Brush(SunGraphics2D g, Color colour) {
        this(g, (Shader) null);
        this.colour = colour.getRGB();
    }

    Brush(SunGraphics2D g, Shader shader) {
        this.target = ((Surface) g.surfaceData).pixels();
        this.clip = g.clipRegion;
        this.author = ((SunGraphics2DPatch) (Object) g).author;
        this.shader = shader;
        this.colour = g.foregroundColor.getRGB();
        if (g.composite instanceof AlphaComposite composite) {
            rule = composite.getRule();
            alpha = (int) (composite.getAlpha() * 255 + 0.5f);
        } else if (g.composite instanceof XORComposite composite) {
            xor = composite.getXorColor().getRGB();
        } else {
            throw Vm.unsupported("composites other than AlphaComposite");
        }
        Display.drawingOn(target);
    }

    /** Makes this brush replace what is under it. */
    Brush replacing() {
        rule = AlphaComposite.SRC;
        alpha = 255;
        return this;
    }
}
