import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    System.out.print("Years: ");
    int years = sc.nextInt();
    System.out.print("Months: ");
    int months = sc.nextInt();
    // ignore leap years, every month has 30 days
    int days = years * 356 + months * 30;
    System.out.println("You are about " + days + " days old.");
  }
}
