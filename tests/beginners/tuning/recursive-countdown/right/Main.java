import java.util.Scanner;

public class Main {
  public static void countdown(int n) {
    if (n == 0) {
      System.out.println("Lift off!");
      return;
    }
    System.out.println(n + "...");
    countdown(n - 1);
  }

  public static void main(String[] args) {
    Scanner scanner = new Scanner(System.in);
    System.out.print("Count down from: ");
    countdown(scanner.nextInt());
  }
}
