import java.util.*;

/** Prints its own state as it goes, over many slices, with garbage, recursion, exceptions, input and a second thread. */
public class Churn {
    static final Map<Integer, String> recent = new TreeMap<>();

    static long mix(long seed, int depth) {
        if (depth == 0 && seed % 7 == 0) throw new IllegalStateException("unlucky");
        return depth == 0 ? seed * 31 + 7 : mix(seed + depth, depth - 1) % 1_000_003;
    }

    static void work(String name, long seed, int rounds) {
        Deque<Long> last = new ArrayDeque<>();
        for (int round = 0; round < rounds; round++) {
            int[] garbage = new int[2000];
            for (int i = 0; i < 150; i++) {
                try {
                    seed = mix(seed + i, i % 4);
                } catch (IllegalStateException e) {
                    seed++;
                }
                garbage[i] = (int) seed;
            }
            last.add(seed);
            if (last.size() > 3) last.poll();
            System.out.println(name + " " + round + " " + seed + " " + last);
        }
    }

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        Thread helper = new Thread(() -> work("helper", 5, 60));
        helper.start();
        work("first", in.nextLong(), 120);
        work("second", in.nextLong(), 120);
        helper.join();
    }
}
