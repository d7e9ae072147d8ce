package darn.checks;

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
}
