import java.net.InetAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** Parts of the library that start services of their own. */
public class Utilities {
    static String caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.skip(1).findFirst())
                .orElseThrow()
                .getMethodName();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("abc".getBytes())));
        System.out.println(UUID.randomUUID().version() + " " + (new SecureRandom().nextInt(10) < 10));
        System.out.println(RandomGenerator.getDefault().nextInt(1) + " "
                + ServiceLoader.load(Runnable.class).findFirst());
        System.out.println(System.getenv("NO_SUCH_VARIABLE") + " "
                + Runtime.version().feature());
        System.out.println(
                InetAddress.ofLiteral("192.0.2.128").getAddress()[3] + " " + InetAddress.ofLiteral("2001:db8::1"));
        Cipher cipher = Cipher.getInstance("AES");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
        System.out.println(HexFormat.of().formatHex(cipher.doFinal("secret".getBytes())));
        CRC32 checksum = new CRC32();
        checksum.update("123456789".getBytes());
        System.out.println(Long.toHexString(checksum.getValue()) + " " + caller());

        Logger logger = Logger.getLogger("example");
        logger.setUseParentHandlers(false);
        logger.addHandler(new Handler() {
            @Override
            public void publish(LogRecord record) {
                System.out.println(record.getLevel() + " " + record.getSourceMethodName() + " " + record.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        });
        logger.warning("logged");
        logger.fine("dropped");
    }
}
