import java.util.*;

public class Callees {
    enum Suit { HEARTS, SPADES }

    record Point(int x, int y) {}

    static class Account {
        private final String owner;
        private final List<Integer> history = new ArrayList<>();
        private int balance;

        Account(String owner) {
            this.owner = owner;
        }

        private String deposit(int amount) {
            balance += amount;
            history.add(amount);
            return owner + balance + history;
        }
    }

    private static long sum(int[] values, long start) {
        return start + Arrays.stream(values).sum();
    }

    static int cells(char[][] grid, List<String> words, Map<String, Integer> counts) {
        return grid[1][0] + words.get(1).length() + counts.get("b");
    }

    static String place(Point point, Suit suit, String text) {
        return suit + " " + point.y() + text.length();
    }

    int square(double side) {
        return (int) (side * side);
    }

    public static void main(String[] args) {
        sum(new int[] {100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1100, 1200, 1300, 1400}, 5000000000L);
        cells(new char[][] {{'a'}, {'b'}}, List.of("one", "three"), new TreeMap<>(Map.of("a", 1, "b", 2)));
        place(new Point(1, 2), Suit.SPADES, "a \"text\" that is too long to be shown whole in the tree");
        new Callees().square(2.5);
        Account account = new Account("Ann");
        account.deposit(5);
        account.deposit(7);
    }
}
