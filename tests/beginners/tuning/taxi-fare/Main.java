import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    System.out.print("Distance in km: ");
    double km = in.nextDouble();
    System.out.print("Hour of pickup (0-23): ");
    int hour = in.nextInt();

    double fare = 3.20 + km * 1.40;
    boolean night = hour >= 22 && hour < 6;
    if (night) {
      System.out.println("Night rate applies");
      fare = fare * 1.25;
    }
    System.out.println("Fare: " + String.format("%.2f", fare));
  }
}
