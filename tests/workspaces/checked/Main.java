import java.util.*;

public class Main {
    static class ListNode {
        int val;
        ListNode next;

        ListNode(int val) {
            this.val = val;
        }
    }

    record Point(int x, int y) {}

    private int calls;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("How many? ");
        int[] marks = new int[in.nextInt()];
        for (int i = 0; i < marks.length; i++) {
            System.out.print("Mark: ");
            marks[i] = in.nextInt();
        }
        System.out.println();
        System.out.println("Mean:\t" + mean(marks));
    }

    private static double mean(int[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private int[] doubled(int[] values) {
        calls++;
        return Arrays.stream(values).map(value -> 2 * value).toArray();
    }

    static void sort(char[] letters) {
        Arrays.sort(letters);
    }

    static void greet(String name) {
        System.out.println("Hello, " + name);
    }

    static Set<Long> flatten(List<List<Long>> lists) {
        Set<Long> all = new HashSet<>();
        lists.forEach(all::addAll);
        return all;
    }

    static ListNode rest(ListNode list) {
        return list.next;
    }

    static Map<String, Point> corner(int size) {
        return Map.of("far", new Point(size, size));
    }
}
