import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int n = sc.nextInt();
    int[] v = new int[n];
    for (int i = 0; i < n; i++) v[i] = sc.nextInt();

    int saved = v[0];
    for (int i = 0; i < n - 1; i++) {
      v[i] = v[i + 1];
    }
    v[n - 1] = v[0];
    System.out.println(Arrays.toString(v));
  }
}
