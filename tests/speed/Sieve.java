/** Arrays: a sieve, a table of edit distances, and a merge sort. */
public class Sieve {
    static int primes(int limit) {
        boolean[] composite = new boolean[limit + 1];
        int count = 0;
        for (int n = 2; n <= limit; n++) {
            if (!composite[n]) {
                count++;
                for (long multiple = (long) n * n; multiple <= limit; multiple += n) {
                    composite[(int) multiple] = true;
                }
            }
        }
        return count;
    }

    static int distance(int[] a, int[] b) {
        int[][] table = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                } else {
                    int swap = table[i - 1][j - 1] + (a[i - 1] % 4 == b[j - 1] % 4 ? 0 : 1);
                    table[i][j] = Math.min(swap, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                }
            }
        }
        return table[a.length][b.length];
    }

    static void sort(int[] values, int[] spare, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) / 2;
        sort(values, spare, from, middle);
        sort(values, spare, middle, to);
        for (int at = from, left = from, right = middle; at < to; at++) {
            boolean takesLeft = right == to || left < middle && values[left] <= values[right];
            spare[at] = takesLeft ? values[left++] : values[right++];
        }
        for (int at = from; at < to; at++) {
            values[at] = spare[at];
        }
    }

    static int[] numbers(int count, int seed) {
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            seed = seed * 1103515245 + 12345;
            values[i] = seed >>> 12;
        }
        return values;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 10; round++) {
            int[] values = numbers(300_000, round);
            sort(values, new int[values.length], 0, values.length);
            total += primes(4_000_000) + distance(numbers(1500, round), numbers(1500, -round)) + values[1000];
        }
        System.out.println(total);
    }
}
