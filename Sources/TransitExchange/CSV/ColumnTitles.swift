import TransitKit

/// What other trackers call their columns, beyond `CSVColumn.firstKnownWords`. In each list the likeliest comes first.
///
/// They are Jira's in English, Spanish, Portuguese, French and German, and those of Linear, GitLab, Asana, Notion and Plane.
enum ColumnTitles {
  /// These win over the first known words.
  static let mostSpecific: [ColumnRole: [String]] = [
    .name: ["Task name", "Task title", "Issue title", "Issue name", "Card name"],
    .own(.status): [
      "Task status", "Issue status", "Status", "Status name", "State", "State name", "Estado", "État", "Statut",
    ],
    .own(.description): ["Task description", "Issue description", "Card description"],
    .own(.field(TaskField.type.field)): ["Issue type", "Task type", "Work item type", "Work type"],
  ]

  static let further: [ColumnRole: [String]] = [
    .name: [
      "Resumen", "Resumo", "Résumé", "Zusammenfassung", "Título", "Titre", "Titel", "Tarea", "Tarefa", "Tâche",
      "Aufgabe",
      "Nombre", "Nome", "Nom",
    ],
    .own(.status): ["List name", "Stage"],
    .own(.description): ["Descripción", "Descrição", "Beschreibung"],
    .own(.displayId): [
      "Work item key", "Clave de incidencia", "Chave da item", "Chave do item", "Clé de ticket", "Vorgangsschlüssel",
      "Identifier", "IID", "Issue id", "Work item id", "ID de la incidencia", "ID da item", "ID de ticket",
      "Vorgangs-ID",
    ],
    .own(.creationDate): ["Created on", "Date created", "Creada", "Creado", "Criado", "Création", "Erstellt"],
    .own(.modificationDate): [
      "Updated date", "Last updated", "Last edited time", "Actualizada", "Actualizado", "Atualizado(a)", "Atualizado",
      "Mise à jour", "Aktualisiert",
    ],
    .own(.completionDate): [
      "Completed on", "Date completed", "Closed date", "Resolution date", "Resuelta", "Resuelto", "Resolvido", "Résolu",
      "Erledigt",
    ],
    .own(.field(TaskField.type.field)): [
      "Tipo de incidencia", "Tipo de item", "Type de ticket", "Vorgangstyp", "Tipo",
    ],
    .own(.field(TaskField.project.field)): ["Nombre del proyecto", "Nome do projeto", "Nom du projet", "Projektname"],
    .own(.field(TaskField.tags.field)): [
      "Etiquetas", "Categorias", "Rótulos", "Étiquettes", "Stichwörter", "Etiketten",
    ],
    .own(.field(TaskField.priority.field)): ["Priority level", "Prioridad", "Prioridade", "Priorité", "Priorität"],
    .own(.field(TaskField.assignee.field)): [
      "Assignees", "Assigned to", "Assign", "Persona asignada", "Responsable", "Responsável", "Personne assignée",
      "Zugewiesene Person", "Bearbeiter",
    ],
    .own(.field(TaskField.milestone.field)): [
      "Project milestone", "Fix versions", "Fix version", "Versiones corregidas", "Versões corrigidas",
      "Versions corrigées", "Lösungsversionen", "Meilenstein", "Hito", "Jalon",
    ],
    .due: [
      "Due on", "Target date", "Fecha de vencimiento", "Data limite", "Data de entrega", "Date d'échéance", "Échéance",
      "Fälligkeitsdatum",
    ],
    .parent: [
      "Parent key", "Parent id", "Parent IID", "Parent issue", "Parent task", "Parent item", "Custom field (Epic Link)",
      "Epic Link", "Principal", "Clave principal", "Pai", "Chave pai", "Clé parent", "Übergeordnet",
      "Übergeordneter Schlüssel",
    ],
    .blockedBy: ["Depends on", "Dependencies", "Blockers"],
    .blocks: ["Blocks", "Blocking", "Is blocking"],
    .comment: ["Comment", "Comments", "Comentario", "Comentar", "Commentaire", "Kommentar"],
    .relations: ["Relations"],
    .statusCategory: [
      "Status category", "Categoría de estado", "Categoria do status", "Catégorie d'état", "Statuskategorie",
    ],
    .resolution: ["Resolution", "Resolución", "Resolução", "Lösung"],
    .cancellationDate: ["Cancelled", "Canceled"],
    .archived: ["Archived", "Archived at"],
  ]
}
