import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int rows = sc.nextInt();
    int cols = sc.nextInt();
    int[][] t = new int[rows, cols];
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < cols; j++)
        t[i][j] = sc.nextInt();

    for (int j = 0; j < cols; j++) {
      int best = t[0][j];
      for (int i = 1; i < rows; i++) {
        if (t[i][j] < best) best = t[i][j];
      }
      System.out.println("Column " + (j + 1) + ": " + best);
    }
  }
}
