package darn.checks;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Scanner;
import javax.swing.JLabel;
import javax.swing.JRootPane;

/**
 * Initialises the parts of the library that would otherwise take most of a small program's run. None of this may start a
 * thread, draw a random number or keep the time.
 */
public final class Warmup {
    private Warmup() {}

    public static int formatting() {
        return (String.format("%d %.2f %5d %-5s %c %,d%n", 1, 2.5, 3L, "word", 'c', 4000) + 2.5 + 1.5f).length();
    }

    public static int scanning() {
        Scanner scanner = new Scanner("1 2.5 3 word\n");
        String text = scanner.nextInt() + " " + scanner.nextDouble() + scanner.nextLong() + scanner.next();
        return (text + scanner.nextLine()).split("\\s+").length;
    }

    public static int decimals() {
        return BigDecimal.ONE.scale();
    }

    /** It shows no window, so no thread starts. */
    public static int windows() throws ClassNotFoundException {
        Class.forName("javax.swing.JFrame");
        JRootPane pane = new JRootPane();
        pane.getContentPane().add(new JLabel("label"));
        return pane.getPreferredSize().width;
    }

    /** Initialises what it takes to fail a test: boxes, their texts, and the messages of exceptions. */
    public static int fail() {
        var values = new ArrayList<Object>(Arrays.asList(1, 1L, 'c', 2.5));
        try {
            return values.get(values.size()).hashCode();
        } catch (IndexOutOfBoundsException expected) {
            return new AssertionError(values + expected.getMessage()).getMessage().length();
        }
    }
}
