import java.util.Scanner;

public class Main {
  static int addBonus(int score, int level) {
    score = score + level * 50;
    return score;
  }

  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    System.out.print("Score: ");
    int score = sc.nextInt();
    System.out.print("Level: ");
    int level = sc.nextInt();
    addBonus(score, level);
    System.out.println("Final score: " + score);
  }
}
