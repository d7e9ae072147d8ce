public class Search {
    /** The position of target in a sorted array, or -1. */
    static int indexOf(int[] sorted, int target) {
        int low = 0;
        int high = sorted.length - 1;
        while (low < high) {
            int middle = (low + high) / 2;
            if (sorted[middle] == target) {
                return middle;
            } else if (sorted[middle] < target) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        int[] primes = {2, 3, 5, 7, 11};
        for (int prime : primes) {
            System.out.println(prime + " is at " + indexOf(primes, prime));
        }
    }
}
