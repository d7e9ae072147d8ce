package darn.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Scanner;

/** Initialises the parts of the library that would otherwise take most of a small program's run. */
public final class Warmup {
    private Warmup() {}

    public static int run() {
        Scanner scanner = new Scanner("1 2.5 3 word\n");
        String text = String.format(
                "%d %.2f %5d %-5s %c%n", scanner.nextInt(), scanner.nextDouble(), scanner.nextLong(), scanner.next(), 'c');
        return (text + scanner.nextLine() + 2.5 + 1.5f).split("\\s+").length;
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
