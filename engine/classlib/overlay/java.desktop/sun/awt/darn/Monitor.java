package sun.awt.darn;

import java.awt.GraphicsConfiguration;
import java.awt.GraphicsDevice;
import java.awt.Rectangle;
import java.awt.Transparency;
import java.awt.geom.AffineTransform;
import java.awt.image.ColorModel;
import java.awt.image.DirectColorModel;

/** The one screen. Its size is the same on every host. */
final class Monitor extends GraphicsDevice {
    static final int WIDTH = 1280;
    static final int HEIGHT = 800;
    static final Monitor DEVICE = new Monitor();
    static final GraphicsConfiguration CONFIGURATION = new Configuration();

    @Override
    public int getType() {
        return TYPE_RASTER_SCREEN;
    }

    @Override
    public String getIDstring() {
        return "Darn";
    }

    @Override
    public GraphicsConfiguration[] getConfigurations() {
        return new GraphicsConfiguration[] {CONFIGURATION};
    }

    @Override
    public GraphicsConfiguration getDefaultConfiguration() {
        return CONFIGURATION;
    }

    private static final class Configuration extends GraphicsConfiguration {
        private final ColorModel opaque = new DirectColorModel(24, 0xff0000, 0xff00, 0xff);

        @Override
        public GraphicsDevice getDevice() {
            return DEVICE;
        }

        @Override
        public ColorModel getColorModel() {
            return opaque;
        }

        @Override
        public ColorModel getColorModel(int transparency) {
            return switch (transparency) {
                case Transparency.OPAQUE -> opaque;
                case Transparency.BITMASK, Transparency.TRANSLUCENT -> ColorModel.getRGBdefault();
                default -> null;
            };
        }

        @Override
        public AffineTransform getDefaultTransform() {
            return new AffineTransform();
        }

        @Override
        public AffineTransform getNormalizingTransform() {
            return new AffineTransform();
        }

        @Override
        public Rectangle getBounds() {
            return new Rectangle(WIDTH, HEIGHT);
        }
    }
}
