import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;
import java.util.TimeZone;
import java.util.regex.Pattern;

/** Text, numbers and dates, in and out. */
public class Formatting {
    public static void main(String[] args) throws Exception {
        System.out.printf("%5d|%-7s|%,.2f|%08x|%e|%b|%c%n", 42, "left", 1234567.891, 48879, 0.00012, true, 'z');
        Scanner scanner = new Scanner("3 4.5 word\nrest of line");
        System.out.println(
                scanner.nextInt() + scanner.nextDouble() + scanner.next() + scanner.nextLine() + scanner.nextLine());
        System.out.println(new DecimalFormat("#,##0.00;(#)").format(-9876.543));
        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(12.5));
        System.out.println(MessageFormat.format("{0} of {1,number,percent}", "half", 0.5));
        System.out.println(BigInteger.TWO.pow(127).subtract(BigInteger.ONE).isProbablePrime(20));
        System.out.println(new BigDecimal(2).sqrt(MathContext.DECIMAL128).setScale(20, RoundingMode.HALF_UP));
        System.out.println(
                0.1 + 0.2 + " " + 1.1f * 3 + " " + Double.parseDouble("1e-320") + " " + StrictMath.pow(2, 0.5));
        System.out.println(Pattern.compile("(?<word>\\p{L}+)-(\\d+)")
                .matcher("año-25 b-7")
                .replaceAll("$2:${word}")
                .length());
        System.out.println(Arrays.toString("é€😀".getBytes(StandardCharsets.UTF_8)));
        System.out.println(Normalizer.normalize("é", Normalizer.Form.NFD).length() + "straße".toUpperCase());
        System.out.println(Base64.getEncoder().encodeToString("darn".getBytes("UTF-16")));
        LocalDate date = LocalDate.of(2024, 2, 28).plusDays(2);
        System.out.println(date.format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy"))
                + (date.getDayOfWeek() == DayOfWeek.FRIDAY));
        System.out.println(date.atStartOfDay(ZoneId.of("Europe/Paris")).plus(Duration.ofDays(31)));
        SimpleDateFormat format = new SimpleDateFormat("EEE, dd MMM yyyy HH:mm zzz");
        format.setTimeZone(TimeZone.getTimeZone("America/New_York"));
        System.out.println(format.format(new Date(1_000_000_000_000L)));
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234.5)
                + date.format(DateTimeFormatter.ofPattern(" MMMM", Locale.FRENCH)));
        System.out.println(new Random(7).nextInt(1000) + " " + new Random(7).nextGaussian());
    }
}
