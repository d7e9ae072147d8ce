import static java.awt.RenderingHints.*;

import java.awt.*;
import java.awt.geom.*;
import java.awt.image.*;
import java.io.*;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/** Prints a line for each scene: its name, how many pixels may differ plainly from the JDK's, and its pixels. */
public class Scenes {
    static final int WIDTH = 80, HEIGHT = 60;
    static final Color GLASS = new Color(200, 30, 90, 120);
    static final Polygon STAR = new Polygon(new int[] {40, 55, 14, 66, 25}, new int[] {4, 55, 22, 22, 55}, 5);

    public static void main(String[] args) {
        figures();
        strokes();
        paints();
        clips();
        images();
    }

    static void figures() {
        scene("rectangles", 0, g -> {
            g.fillRect(-5, 3, 20, 10);
            g.drawRect(20, 3, 20, 10);
            g.drawRect(45, 3, 0, 10);
            g.fillRect(50, 3, -5, 10);
            g.fillRect(70, 50, 1_000_000_000, 100);
            g.fill3DRect(3, 20, 20, 15, true);
            g.setBackground(Color.YELLOW);
            g.clearRect(30, 20, 10, 10);
            g.fill(new Rectangle2D.Double(45.3, 20.8, 10.5, 10.5));
        });
        scene("lines", 0, g -> {
            for (int i = 0; i < 80; i += 6) {
                g.drawLine(40, 30, i, 0);
                g.drawLine(i, 59, 40, 30);
                g.drawLine(0, i, 12, i + 6);
            }
            g.drawLine(77, 30, 77, 30);
            g.drawLine(-100_000, -70_000, 100_000, 70_030);
        });
        scene("polygons", 0, g -> {
            g.fillPolygon(STAR);
            g.setColor(Color.RED);
            g.drawPolygon(STAR);
            g.drawPolyline(new int[] {2, 10, 4}, new int[] {2, 20, 50}, 3);
        });
        scene("filled-curves", 3, Scenes::fillCurves);
        scene("drawn-curves", 17, Scenes::drawCurves);
        scene("smooth-filled-curves", 0, g -> fillCurves(smooth(g)));
        scene("smooth-drawn-curves", 0, g -> drawCurves(smooth(g)));
        scene("areas", 0, g -> {
            Area area = new Area(new Ellipse2D.Double(5, 5, 50, 50));
            area.subtract(new Area(STAR));
            smooth(g).fill(area);
        });
        scene("transforms", 0, g -> {
            g.rotate(0.4, 40, 30);
            g.fillRect(10, 10, 25, 15);
            smooth(g).shear(0.3, 0);
            g.scale(2, 1.5);
            g.drawRect(15, 20, 10, 10);
            g.drawLine(20, 0, 30, 15);
        });
    }

    static void fillCurves(Graphics2D g) {
        g.fillOval(3, 3, 30, 21);
        g.fillArc(40, 3, 30, 30, 30, 250);
        g.fillRoundRect(3, 30, 30, 24, 14, 14);
        g.fillOval(50, 45, 6, 6);
    }

    static void drawCurves(Graphics2D g) {
        g.drawOval(3, 3, 30, 21);
        g.drawArc(40, 3, 30, 30, 30, 250);
        g.drawRoundRect(3, 30, 30, 24, 14, 14);
        g.draw(new QuadCurve2D.Double(40.7, 55.2, 60, 20, 75.5, 55.5));
    }

    static void strokes() {
        Consumer<Graphics2D> strokes = g -> {
            for (int i = 0; i < 3; i++) {
                g.setStroke(new BasicStroke(5, i, i));
                g.drawPolyline(new int[] {6 + 24 * i, 14 + 24 * i, 22 + 24 * i}, new int[] {25, 8, 25}, 3);
                g.drawLine(6 + 24 * i, 33, 20 + 24 * i, 37);
            }
            g.setStroke(new BasicStroke(3));
            g.drawRect(5, 45, 15, 10);
            g.setStroke(new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 4, new float[] {5, 3}, 1));
            g.drawOval(30, 44, 40, 13);
        };
        scene("strokes", 25, strokes);
        scene("smooth-strokes", 0, g -> strokes.accept(smooth(g)));
    }

    static void paints() {
        float[] places = {0, 0.4f, 1};
        Color[] colours = {Color.RED, GLASS, Color.GREEN};
        scene("gradients", 0, g -> {
            fillWith(g, 0, new GradientPaint(10, 0, Color.RED, 60, 10, Color.BLUE));
            fillWith(g, 1, new GradientPaint(10, 0, Color.RED, 30, 0, GLASS, true));
            fillWith(g, 2, new LinearGradientPaint(0, 0, 35, 9, places, colours, MultipleGradientPaint.CycleMethod.REFLECT));
        });
        scene("radial-gradient", 0, g -> {
            g.setPaint(new RadialGradientPaint(40, 30, 30, 30, 20, places, colours, MultipleGradientPaint.CycleMethod.NO_CYCLE));
            g.fillRect(0, 0, WIDTH, HEIGHT);
        });
        scene("texture", 0, g -> {
            g.setPaint(new TexturePaint(sprite(BufferedImage.TYPE_INT_RGB), new Rectangle(3, 2, 16, 12)));
            g.fill(STAR);
        });
        scene("sampled-paint", 0, g -> {
            g.setPaint(new Paint() {
                final Paint inner = new GradientPaint(0, 0, Color.RED, 80, 0, Color.CYAN);

                public PaintContext createContext(ColorModel m, Rectangle d, Rectangle2D u, AffineTransform t, RenderingHints h) {
                    return inner.createContext(m, d, u, t, h);
                }

                public int getTransparency() {
                    return OPAQUE;
                }
            });
            g.fill(STAR);
        });
        scene("composites", 0, g -> {
            for (int rule = AlphaComposite.CLEAR; rule <= AlphaComposite.XOR; rule++) {
                g.setComposite(AlphaComposite.Src);
                g.setColor(new Color(20, 200, 90, 170));
                g.fillRect(6 * rule, 0, 5, 30);
                g.setComposite(AlphaComposite.getInstance(rule, 0.8f));
                g.setColor(GLASS);
                g.fillRect(6 * rule, 15, 5, 30);
            }
            g.setXORMode(Color.WHITE);
            g.setColor(Color.BLUE);
            g.fillRect(0, 50, 30, 8);
            g.fillRect(20, 50, 30, 8);
        });
    }

    static void fillWith(Graphics2D g, int row, Paint paint) {
        g.setPaint(paint);
        g.fillRect(0, 20 * row, WIDTH, 20);
    }

    static void clips() {
        scene("clips", 0, g -> {
            Graphics inner = g.create(5, 5, 20, 20);
            inner.fillRect(-10, 10, 100, 100);
            inner.dispose();
            inner.fillRect(0, 0, 100, 100);
            g.clip(STAR);
            g.setColor(GLASS);
            g.fillRect(0, 0, WIDTH, 45);
        });
    }

    static void images() {
        scene("images", 0, g -> {
            for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_4BYTE_ABGR; type++) {
                g.drawImage(sprite(type), 13 * type - 13, 0, null);
            }
            BufferedImage sprite = sprite(BufferedImage.TYPE_INT_ARGB);
            g.drawImage(sprite(BufferedImage.TYPE_BYTE_GRAY), 0, 14, null);
            g.drawImage(sprite, 20, 14, 32, 24, Color.YELLOW, null);
            g.drawImage(sprite, 76, 14, 60, 26, 0, 0, 16, 12, null);
            g.drawImage(sprite.getSubimage(4, 2, 8, 8), 0, 30, null);
            g.copyArea(10, 5, 30, 20, 5, 35);
        });
        scene("turned-image", 0, g -> {
            g.setRenderingHint(KEY_INTERPOLATION, VALUE_INTERPOLATION_BILINEAR);
            g.rotate(0.3);
            g.drawImage(sprite(BufferedImage.TYPE_INT_ARGB), 20, 0, 48, 36, null);
        });
        scene("filters", 0, g -> {
            BufferedImage sprite = sprite(BufferedImage.TYPE_INT_RGB);
            g.drawImage(sprite, new ConvolveOp(new Kernel(3, 3, new float[] {.3f, .2f, 0, .1f, .4f, 0, 0, 0, 0})), 0, 0);
            g.drawImage(sprite, new RescaleOp(0.5f, 40, null), 20, 0);
            g.drawImage(sprite, new AffineTransformOp(AffineTransform.getScaleInstance(2, 2), null), 40, 0);
            g.drawImage(new javax.swing.ImageIcon(sprite.getScaledInstance(8, 6, Image.SCALE_SMOOTH)).getImage(), 0, 30, null);
        });
        scene("files", 0, g -> {
            String[] formats = {"png", "gif", "bmp"};
            for (int i = 0; i < formats.length; i++) {
                try {
                    ByteArrayOutputStream file = new ByteArrayOutputStream();
                    ImageIO.write(sprite(BufferedImage.TYPE_INT_RGB), formats[i], file);
                    g.drawImage(ImageIO.read(new ByteArrayInputStream(file.toByteArray())), 20 * i, 0, null);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }

    static BufferedImage sprite(int type) {
        BufferedImage image = new BufferedImage(16, 12, type);
        Graphics g = image.getGraphics();
        g.setColor(Color.ORANGE);
        g.fillRect(0, 0, 10, 8);
        g.setColor(GLASS);
        g.fillRect(6, 4, 10, 8);
        return image;
    }

    static Graphics2D smooth(Graphics2D g) {
        g.setRenderingHint(KEY_ANTIALIASING, VALUE_ANTIALIAS_ON);
        return g;
    }

    static void scene(String name, int mayDiffer, Consumer<Graphics2D> drawing) {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = image.createGraphics();
        g.fillRect(0, 0, WIDTH, HEIGHT);
        g.setColor(new Color(10, 60, 160));
        drawing.accept(g);
        ByteBuffer bytes = ByteBuffer.allocate(4 * WIDTH * HEIGHT);
        bytes.asIntBuffer().put(((DataBufferInt) image.getRaster().getDataBuffer()).getData());
        System.out.println(name + " " + mayDiffer + " " + java.util.HexFormat.of().formatHex(bytes.array()));
    }
}
