import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int n = sc.nextInt();
    double sum = 0;
    for (int k = 1; k <= n; k++) {
      sum += 1 / k;
    }
    System.out.printf("%.4f%n", sum);
  }
}
