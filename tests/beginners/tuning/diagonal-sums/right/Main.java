import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int[][] m = new int[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                m[r][c] = sc.nextInt();

        int main = 0, anti = 0;
        for (int i = 0; i < n; i++) {
            main += m[i][i];
            anti += m[i][n - 1 - i];
        }
        System.out.println(main + " " + anti);
    }
}
