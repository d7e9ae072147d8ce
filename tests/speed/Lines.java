/** Output: a table, printed with println and printf. */
public class Lines {
    public static void main(String[] args) {
        long total = 0;
        for (int row = 1; row <= 300_000; row++) {
            total += row % 1000;
            if (row % 3 == 0) {
                System.out.printf("%6d %-5s %8.2f%n", row, "sum", total / 7.0);
            } else {
                System.out.println(row + ": " + total);
            }
        }
    }
}
