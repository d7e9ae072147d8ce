import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** What the VM and the overlay work out in their own, quicker way. */
public class Shortcuts {
    public static void main(String[] args) {
        for (String text : new String[] {"", "a", "\u00ff\u0080", "darn".repeat(99), "\u20acuro"}) {
            System.out.println(text.hashCode());
        }

        char[] room = "......".toCharArray();
        "\u20acuro\u2603".getChars(1, 4, room, 2);
        new StringBuilder("a\u2603b").getChars(2, 3, room, 0);
        "\u20ac".getChars(1, 1, room, 6);
        System.out.println(room);
        try {
            "\u20acuro".getChars(0, 4, room, 3);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e + " " + new String(room));
        }

        // Around the sizes at which the way of squaring changes, with and without a leading word of zero in the square.
        Random random = new Random(1);
        for (int words : new int[] {215, 216, 640, 641, 1500}) {
            for (int spare : new int[] {0, 31}) {
                BigInteger x = new BigInteger(32 * words - spare, random).setBit(32 * words - spare - 1).negate();
                BigInteger square = x.multiply(x);
                boolean agrees = square.equals(x.multiply(x.add(BigInteger.ONE)).subtract(x));
                System.out.println(agrees + " " + square.bitLength() + " " + square.hashCode());
            }
        }
        System.out.println(new BigDecimal(BigInteger.TEN.pow(700)).stripTrailingZeros());

        for (String tag : new String[] {"en-US", "en", "und", "de-CH", "xx-YY"}) {
            System.out.println(String.format(Locale.forLanguageTag(tag), "%,.1f", 12345.5).chars().sum());
        }
        Locale[] locales = NumberFormat.getAvailableLocales();
        System.out.println(locales.length > 1000 && Arrays.asList(locales).contains(Locale.ROOT));

        String first = "kept".intern();
        for (int i = 0; i < 20_000; i++) String.valueOf(i).intern();
        System.out.println(new String("kept").intern() == first && String.valueOf(19_999).intern() == "19999");
    }
}
