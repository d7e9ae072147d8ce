/** A small class to damage. It uses many kinds of instructions. */
public class Verified implements Comparable<String> {
    long total;
    Object last = "none";

    public int compareTo(String other) {
        return other.length();
    }

    static int run() {
        Verified self = new Verified();
        int[][] grid = new int[2][3];
        for (int i = 0; i < 3; i++) {
            try {
                switch (i) {
                    case 0 -> self.last = grid[i];
                    case 1 -> self.total += grid[i][i]++ + (long) (i * 0.5);
                    default -> self.last = "n" + grid[i];
                }
            } catch (RuntimeException e) {
                synchronized (self) {
                    Runnable keep = () -> self.last = e;
                    keep.run();
                }
            }
        }
        System.gc();
        return self.compareTo(self.last.toString());
    }
}
