import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int count = sc.nextInt();
    long product = 1;
    while (count > 0) {
      product *= sc.nextInt();
      count--;
    }
    System.out.println(product);
  }
}
