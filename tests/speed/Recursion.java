/** Recursion: Fibonacci numbers, and queens on a board. */
public class Recursion {
    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    static boolean isSafe(int[] columns, int row, int column) {
        for (int earlier = 0; earlier < row; earlier++) {
            if (columns[earlier] == column || Math.abs(columns[earlier] - column) == row - earlier) {
                return false;
            }
        }
        return true;
    }

    static int queens(int[] columns, int row) {
        if (row == columns.length) {
            return 1;
        }
        int ways = 0;
        for (int column = 0; column < columns.length; column++) {
            if (isSafe(columns, row, column)) {
                columns[row] = column;
                ways += queens(columns, row + 1);
            }
        }
        return ways;
    }

    public static void main(String[] args) {
        System.out.println(fib(40) + " " + queens(new int[12], 0));
    }
}
