import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.File;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;

/** Given a folder, it writes JPEG files there, each with a PNG of how it reads them. Otherwise it compares the two. */
public class Photos {
    static final String[] KINDS = {"plain", "progressive", "grey"};

    static void write(File folder, String kind) throws Exception {
        var image = new BufferedImage(45, 30, kind.equals("grey") ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        pen.setPaint(new GradientPaint(0, 0, Color.RED, 45, 30, Color.CYAN));
        pen.fillRect(0, 0, 45, 30);
        var writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        ImageWriteParam wishes = writer.getDefaultWriteParam();
        if (kind.equals("progressive")) wishes.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
        try (var file = ImageIO.createImageOutputStream(new File(folder, kind + ".jpg"))) {
            writer.setOutput(file);
            writer.write(null, new IIOImage(image, null, null), wishes);
        }
        ImageIO.write(ImageIO.read(new File(folder, kind + ".jpg")), "png", new File(folder, kind + ".png"));
    }

    static void compare(String kind) throws Exception {
        BufferedImage ours = ImageIO.read(new File(kind + ".jpg")), theirs = ImageIO.read(new File(kind + ".png"));
        int most = 0;
        for (int i = 0; i < 45 * 30; i++) {
            for (int shift = 0; shift < 24; shift += 8) {
                int a = ours.getRGB(i % 45, i / 45) >> shift & 255, b = theirs.getRGB(i % 45, i / 45) >> shift & 255;
                most = Math.max(most, Math.abs(a - b));
            }
        }
        System.out.println(ours.getWidth() + "x" + ours.getHeight() + (most <= 8 ? " alike" : " off by " + most));
    }

    public static void main(String[] args) throws Exception {
        for (String kind : KINDS) {
            if (args.length > 0) write(new File(args[0]), kind);
            else compare(kind);
        }
    }
}
