import java.util.*;

/** Calls, recursion, collections and garbage. */
public class Ledger {
    static int digitSum(int number) {
        if (number < 10) return number;
        return number % 10 + digitSum(number / 10);
    }

    public static void main(String[] args) {
        Map<Integer, Integer> counts = new HashMap<>();
        Deque<String> recent = new ArrayDeque<>();
        for (int entry = 0; entry < 400_000; entry++) {
            int sum = digitSum(entry);
            counts.merge(sum, 1, Integer::sum);
            recent.add("entry " + entry);
            if (recent.size() > 1000) recent.poll();
        }
        System.out.println(counts.get(27) + " " + recent.peek());
    }
}
