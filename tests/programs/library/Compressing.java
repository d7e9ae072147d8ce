import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.zip.Adler32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Compressed streams, archives and checksums. */
public class Compressing {
    public static void main(String[] args) throws IOException {
        String text = "mend it, don't end it. ".repeat(4000);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed, true)) {
            out.write(text.getBytes());
            out.flush();
            out.write('!');
        }
        String unpacked =
                new String(new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes());
        System.out.println(unpacked.equals(text + "!") + " " + (packed.size() < 1000));

        File archive = File.createTempFile("darn", ".zip");
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(archive))) {
            for (String name : new String[] {"first", "second"}) {
                out.putNextEntry(new ZipEntry(name));
                out.write((name + " entry").getBytes());
            }
        }
        try (ZipFile file = new ZipFile(archive)) {
            System.out.println(
                    new String(file.getInputStream(file.getEntry("second")).readAllBytes()) + " of " + file.size());
        }
        archive.delete();

        try {
            new InflaterInputStream(new ByteArrayInputStream(text.getBytes())).read();
        } catch (ZipException e) {
            System.out.println("refused");
        }
        Adler32 checksum = new Adler32();
        checksum.update(text.getBytes());
        System.out.println(checksum.getValue() + " " + Character.getName(0x1F600));
    }
}
