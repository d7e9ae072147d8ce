import java.util.Scanner;

public class Main {
  static int[] readVector(Scanner sc, int n) {
    int[] v = new int[n];
    for (int i = 1; i < n; i++) {
      v[i] = sc.nextInt();
    }
    return v;
  }

  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int n = sc.nextInt();
    int[] a = readVector(sc, n);
    int[] b = readVector(sc, n);
    int dot = 0;
    for (int i = 1; i < n; i++) {
      dot += a[i] * b[i];
    }
    System.out.println(dot);
  }
}
