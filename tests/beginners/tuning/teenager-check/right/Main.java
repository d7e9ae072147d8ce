import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner s = new Scanner(System.in);
    System.out.print("How old are you? ");
    int age = s.nextInt();
    if (age >= 13 && age <= 19) {
      System.out.println("You are a teenager.");
    } else {
      System.out.println("You are not a teenager.");
    }
  }
}
